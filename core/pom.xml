<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wirelore</groupId>
    <artifactId>wirelore-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>wirelore-core</artifactId>
  <description>The .wire language, its engine, and the interfaces that a game implements.</description>
</project>
