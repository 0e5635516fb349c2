<template>
  <h1>Product {{ $route.params.id }}</h1>
</template>
