<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wirelore</groupId>
    <artifactId>wirelore-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>wirelore-codegen</artifactId>
  <description>Java, a Wireshark dissector and reference pages from .wire files.</description>

  <dependencies>
    <dependency>
      <groupId>dev.wirelore</groupId>
      <artifactId>wirelore-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.palantir.javapoet</groupId>
      <artifactId>javapoet</artifactId>
      <version>0.23.0</version>
    </dependency>
    <dependency>
      <groupId>dev.wirelore</groupId>
      <artifactId>wirelore-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
      <version>${jackson.version}</version>
    </dependency>
  </dependencies>
</project>
