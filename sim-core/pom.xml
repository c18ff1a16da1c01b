<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>aicsim</groupId>
    <artifactId>aicsim-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>aicsim-sim-core</artifactId>
  <description>Clock, in-order pipes, flags, shared links and histograms</description>

  <dependencies>
    <!-- Pinned: Simulator sets DSOL's protected fields, and 4.3 races on a global logger in its constructor. -->
    <dependency>
      <groupId>nl.tudelft.simulation</groupId>
      <artifactId>dsol-core</artifactId>
      <version>4.2.11</version>
      <exclusions>
        <exclusion>
          <groupId>nl.tudelft.simulation</groupId>
          <artifactId>dsol-animation</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.djutils</groupId>
          <artifactId>djutils-cli</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.djutils</groupId>
          <artifactId>djutils-data</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.djutils</groupId>
          <artifactId>djutils-draw</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.djutils</groupId>
          <artifactId>djutils-stats</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
      <version>8.5.16</version>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
  </dependencies>
</project>
