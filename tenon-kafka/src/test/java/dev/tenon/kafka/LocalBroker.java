package dev.tenon.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real one-node broker in this process, on loopback. */
public final class LocalBroker {
  static final String PASSWORD = "correct-horse";

  private final Properties settings = new Properties();
  private final String address;
  private final String saslAddress;
  private KafkaRaftServer server;

  /** For scripts/with-kafka, which waits for the file of the address. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    Files.writeString(folder.resolve("address"), new LocalBroker(folder).address);
    Thread.currentThread().join();
  }

  LocalBroker(Path folder) throws Exception {
    String controller;
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    try (ServerSocket one = new ServerSocket(0, 1, loopback);
        ServerSocket two = new ServerSocket(0, 1, loopback);
        ServerSocket three = new ServerSocket(0, 1, loopback)) {
      address = "127.0.0.1:" + one.getLocalPort();
      saslAddress = "127.0.0.1:" + two.getLocalPort();
      controller = "127.0.0.1:" + three.getLocalPort();
    }
    String data = folder.resolve("data").toString();
    settings.load(
        new StringReader(
            """
            process.roles=broker,controller
            node.id=1
            controller.quorum.voters=1@%3$s
            controller.listener.names=CONTROLLER
            listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
            sasl.enabled.mechanisms=PLAIN
            listener.name.sasl_plaintext.plain.sasl.jaas.config=\
            org.apache.kafka.common.security.plain.PlainLoginModule required user_tenon="%4$s";
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            transaction.state.log.num.partitions=1
            """
                .formatted(address, saslAddress, controller, PASSWORD)));
    settings.setProperty("log.dirs", data);
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
        .setNodeId(1)
        .setClusterId(Uuid.randomUuid().toString())
        .setDirectories(List.of(data))
        .setMetadataLogDirectory(data)
        .setControllerListenerName("CONTROLLER")
        .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
        .run();
    start();
  }

  void start() {
    server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
    server.startup();
  }

  void stop() {
    server.shutdown();
    server.awaitShutdown();
  }

  String address() {
    return address;
  }

  /** Where the user tenon must give the password. */
  String saslAddress() {
    return saslAddress;
  }
}
