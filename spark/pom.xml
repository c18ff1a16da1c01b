<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>aicsim</groupId>
    <artifactId>aicsim-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>aicsim-spark</artifactId>
  <description>Sweeps on Apache Spark</description>

  <properties>
    <spark.jar>${project.build.directory}/aicsim-spark.jar</spark.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.0.4</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>aicsim</groupId>
      <artifactId>aicsim-studies</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <!-- Workbooks need it. Left to Maven, it would count as provided by Spark, and be missing under its shaded name. -->
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.20.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${spark.jar}</outputFile>
              <artifactSet>
                <excludes>
                  <exclude>jakarta.annotation:*</exclude>
                </excludes>
              </artifactSet>
              <!-- A cluster's own libraries come first on the class path, so ours move out of their way. -->
              <relocations>
                <relocation>
                  <pattern>com.fasterxml</pattern>
                  <shadedPattern>aicsim.shaded.fasterxml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.univocity</pattern>
                  <shadedPattern>aicsim.shaded.univocity</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>it.unimi</pattern>
                  <shadedPattern>aicsim.shaded.unimi</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons</pattern>
                  <shadedPattern>aicsim.shaded.commons</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.codehaus.stax2</pattern>
                  <shadedPattern>aicsim.shaded.stax2</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.dhatim</pattern>
                  <shadedPattern>aicsim.shaded.dhatim</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.HdrHistogram</pattern>
                  <shadedPattern>aicsim.shaded.HdrHistogram</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.mozilla</pattern>
                  <shadedPattern>aicsim.shaded.mozilla</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.yaml</pattern>
                  <shadedPattern>aicsim.shaded.yaml</shadedPattern>
                </relocation>
              </relocations>
              <filters combine.children="append">
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/versions/**</exclude>
                    <!-- The workbook reader's XML parser must not become the cluster's. -->
                    <exclude>META-INF/services/javax.xml.stream.*</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers combine.children="append">
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>aicsim.spark.SparkSweep</mainClass>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The tests submit the jar, so they run once it is built. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
            <configuration>
              <systemPropertyVariables>
                <aicsim.spark.jar>${spark.jar}</aicsim.spark.jar>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
