<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <!-- Under their paths in the source tree, so that the commands in the docs work as written. -->
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README*.md</include>
        <include>LICENSE</include>
        <include>THIRD-PARTY-NOTICES.md</include>
        <include>docs/**</include>
        <include>measurements/**</include>
        <include>scenarios/examples/**</include>
        <!-- The tables that the docs link to. -->
        <include>*/src/main/resources/**/operators.yaml</include>
        <include>*/src/main/resources/**/vector-functions.yaml</include>
        <include>*/src/main/resources/**/workloads.yaml</include>
      </includes>
      <excludes>
        <exclude>scenarios/examples/refresh</exclude>
      </excludes>
    </fileSet>
  </fileSets>
  <!-- Each library stays the jar that its authors published, with its own licence files. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
    </dependencySet>
  </dependencySets>
</assembly>
