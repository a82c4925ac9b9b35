<script setup>
defineProps({ title: String })
</script>

<template>
  <article>
    <h1>{{ title }}</h1>
    <p>{{ title }}</p>
    <p class="by">By <b>the editors</b></p>
    <p>The end</p>
  </article>
</template>
