<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wirelore</groupId>
    <artifactId>wirelore-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>wirelore-analysis</artifactId>
  <description>Statistics, differences, fit and redaction, for the command and the workbench.</description>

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
      <artifactId>wirelore-ffxi</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.wirelore</groupId>
      <artifactId>wirelore-conquer</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.wirelore</groupId>
      <artifactId>wirelore-habbo</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
