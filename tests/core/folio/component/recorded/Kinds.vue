<script setup>
const TITLE = "é"
</script>
<template>
  <article class="card">
    <header>
      <div>é<img src="a.png" :title="TITLE" :alt="1 + 2"></div>
    </header>
    <p>Hi {{ first }} and {{ second }}!</p>
    <ul><li v-for="x in xs" :key="x">a</li></ul>
    <div><Foo a="1" :b="c"><template #x>hi</template></Foo></div>
    <svg :width="1"><path d="M"/></svg>
    <i ref="r" v-bind="attrs" :[k]="1" v-focus :class="'a'" v-html="h"></i>
    <nav @click="go"><a :href.trim="1">a</a></nav>
    <footer><b>static</b></footer>
    <input v-model="q">
  </article>
</template>
