<template><p :id="t">é {{ n }}</p></template>
<script setup>
import { ref } from "vue"; import Box from "./Box.vue";
// größe: 大きさ 😀
const n = ref(0), größe = ref(1), xs = ref([]), ok = ref(true), t = ref("");
</script>
