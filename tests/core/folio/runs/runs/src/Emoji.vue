<template>
<ul>
  <li>👩‍👩‍👧 <b :title="t">😀 {{ n }} 🎉</b></li>
  <li @click="n++">🇯🇵 日本語</li>
</ul>
</template>

<script setup>
import { ref } from "vue"; import Box from "./Box.vue";
// größe: 大きさ 😀
const n = ref(0), größe = ref(1), xs = ref([]), ok = ref(true), t = ref("");
</script>
