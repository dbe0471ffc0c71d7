<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wirelore</groupId>
    <artifactId>wirelore-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>wirelore-scout</artifactId>
  <description>Works out the layout of unknown packets.</description>

  <dependencies>
    <dependency>
      <groupId>dev.wirelore</groupId>
      <artifactId>wirelore-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.wirelore</groupId>
      <artifactId>wirelore-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.wirelore</groupId>
      <artifactId>wirelore-habbo</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.wirelore</groupId>
      <artifactId>wirelore-raw</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
