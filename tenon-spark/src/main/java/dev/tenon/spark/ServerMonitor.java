package dev.tenon.spark;

import java.time.Duration;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.sparkproject.io.grpc.CallOptions;
import org.sparkproject.io.grpc.Channel;
import org.sparkproject.io.grpc.ClientCall;
import org.sparkproject.io.grpc.ClientInterceptor;
import org.sparkproject.io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import org.sparkproject.io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import org.sparkproject.io.grpc.Metadata;
import org.sparkproject.io.grpc.MethodDescriptor;

/**
 * Watches the server's responses, to know when it last answered and how many of its tasks are done.
 */
final class ServerMonitor implements ClientInterceptor {
  private volatile long lastMessage = System.nanoTime();
  private volatile double done;
  private volatile boolean everAnswered;

  void restart() {
    lastMessage = System.nanoTime();
    done = 0;
  }

  Duration silence() {
    return Duration.ofNanos(System.nanoTime() - lastMessage);
  }

  boolean hasEverAnswered() {
    return everAnswered;
  }

  /** From 0 to 1, of the stages that have begun. */
  double done() {
    return done;
  }

  @Override
  public <Q, R> ClientCall<Q, R> interceptCall(
      MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    return new SimpleForwardingClientCall<>(next.newCall(method, options)) {
      @Override
      public void start(Listener<R> listener, Metadata headers) {
        super.start(
            new SimpleForwardingClientCallListener<>(listener) {
              @Override
              public void onMessage(R message) {
                observe(message);
                super.onMessage(message);
              }
            },
            headers);
      }
    };
  }

  private void observe(Object message) {
    lastMessage = System.nanoTime();
    everAnswered = true;
    if (message instanceof ExecutePlanResponse response && response.hasExecutionProgress()) {
      double tasks = 0;
      double finished = 0;
      for (var stage : response.getExecutionProgress().getStagesList()) {
        tasks += (double) stage.getNumTasks();
        finished += (double) stage.getNumCompletedTasks();
      }
      done = Math.min(1, finished / Math.max(1, tasks));
    }
  }
}
