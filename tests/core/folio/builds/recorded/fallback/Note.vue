<script setup>
defineProps({ title: String })
</script>

<template>
  <article>
    <h1 v-custom.a:b="title" v-memo="[title]"><svg><use :[title]="x"/></svg></h1>
    <p class="by">By <b>the editors</b></p>
    <p>The end</p>
  </article>
</template>
