package dev.tenon.connector.file.cluster;

import dev.tenon.engine.Workspace;
import dev.tenon.format.address.Address;
import dev.tenon.format.grid.ClusterWorkers;
import dev.tenon.format.grid.ScanTask;
import dev.tenon.format.parquet.ClusterParquet;
import dev.tenon.problem.Confinement;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.nio.file.Path;
import java.util.List;

/** What a cluster offers, so that it reads and writes files itself by Tenon's rules. */
public interface ClusterFiles {

  /** Each {@code engine.Cluster} is one. */
  interface Provider {
    ClusterFiles files();
  }

  static ClusterFiles of(Workspace workspace) {
    return ((Provider) workspace.cluster()).files();
  }

  /** For a location that is a URI, which the run must be able to use. */
  static ClusterFiles forUri(String location, Workspace workspace) {
    if (!workspace.isOnCluster()) {
      throw Problem.of(Wording.printable(location) + " is an address, which only a cluster can use")
          .exception(
              "give the path of a file on this machine, or run with --engine sc://host:15002");
    } else if (workspace.confinement() != Confinement.NONE) {
      throw Problem.of(Wording.printable(location) + " is outside the folders that may be used")
          .exception();
    }
    return of(workspace);
  }

  ClusterWorkers workers();

  /** Runs a task on each machine, as far as that can be arranged. */
  <T> List<T> runEverywhere(String activity, ScanTask<T> task);

  /** Runs a task even once the run is cancelled. */
  <T> T runRegardless(ScanTask<T> task);

  /** Up to this size, local files are quicker to read and write on the client. */
  long smallBytes();

  Address.Resolver uris();

  ClusterParquet parquet();

  /** If more than so many bytes are written to this rows file, they stay on the cluster instead. */
  void hold(Path rowsFile, long bytes);

  /** The rows that stayed, in order and in at least one part; empty if the file was made. */
  List<EngineOutputPart> held(Path rowsFile);

  /** A file of the work directory as one that the client may move. */
  Path take(Address file, String activity);
}
