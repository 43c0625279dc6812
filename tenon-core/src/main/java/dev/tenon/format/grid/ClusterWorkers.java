package dev.tenon.format.grid;

import dev.tenon.format.address.Address;
import java.util.List;

/** A cluster's machines, as a {@link ScanJob} uses them. */
public interface ClusterWorkers {

  /** The results in order. If some tasks find a problem, it throws that of the first. */
  <T> List<T> run(String activity, int count, ScanTask<T> task);

  /** Where to make a file that all of them can read, until the run ends. */
  Address newFile();

  /** How much of a file is worth a task of its own. */
  long chunkBytes();
}
