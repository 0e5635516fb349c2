<template>
  <Greeting />
</template>
