package dev.tenon.yaml;

import java.io.Serializable;

/**
 * A record of options that belong together. As a component of a step, its keys stand beside the
 * step's own. It holds plain values, so that it can be compared and sent to a cluster.
 */
public interface OptionGroup extends Serializable {}
