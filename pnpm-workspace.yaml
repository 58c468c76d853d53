packages:
  - packages/*
  - apps/*
  - test

catalog:
  valibot: ^1.6.0

allowBuilds:
  node-pty: true
