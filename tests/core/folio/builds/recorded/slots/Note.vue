<script setup>
defineProps({ title: String })
</script>

<template>
  <article>
    <Field v-model="title"><template #hint>&lt;x></template></Field>
    <p class="by">By <b>the editors</b></p>
    <p>The end</p>
  </article>
</template>
