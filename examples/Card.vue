<template>
  <article class="recipe">
    <h2>Crème brûlée</h2>
    <img :src="photo" alt="The finished dish" />
    <label>Servings <input v-model.number="servings" type="number" /></label>
    <Steps :steps="steps">
      <template #step="{ text, minutes }">
        <p>{{ text }} <small v-if="minutes">⏱ {{ minutes }} min</small></p>
      </template>
    </Steps>
    <button ref="save" @click="saved = true">Save</button>
    <footer><em>Keeps for two days.</em></footer>
  </article>
</template>

<script setup>
import { ref } from "vue";
import Steps from "./Steps.vue";

defineProps(["photo", "steps"]);
const servings = ref(4);
const saved = ref(false);
</script>
