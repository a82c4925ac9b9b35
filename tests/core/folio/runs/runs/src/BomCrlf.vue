<script setup>
import { ref } from "vue"; import Box from "./Box.vue";
// größe: 大きさ 😀
const n = ref(0), größe = ref(1), xs = ref([]), ok = ref(true), t = ref("");
</script>
<template>
<div title="déjà vu">
  <p :data-a="größe">Ça va {{ größe }} très bien</p>
</div>
</template>
