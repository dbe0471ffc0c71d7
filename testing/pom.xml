<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wirelore</groupId>
    <artifactId>wirelore-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>wirelore-testing</artifactId>
  <description>What the tests of several modules share.</description>

  <properties>
    <!-- It is no part of a release. -->
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <japicmp.skip>true</japicmp.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.wirelore</groupId>
      <artifactId>wirelore-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>${junit.version}</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>${assertj.version}</version>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>${selenium.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <profiles>
    <!-- A build without tests, such as the launcher's, does not compile it. -->
    <profile>
      <id>no-tests</id>
      <activation>
        <property>
          <name>maven.test.skip</name>
        </property>
      </activation>
      <properties>
        <maven.main.skip>true</maven.main.skip>
      </properties>
    </profile>
  </profiles>
</project>
