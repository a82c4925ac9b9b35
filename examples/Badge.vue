<template>
  <header>
    <a href="/"><img src="logo.svg" :alt="NAME" /></a>
  </header>
</template>

<script setup>
const NAME = "Home";
</script>
