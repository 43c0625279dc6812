# shellcheck shell=sh
# Runs Maven. Source it after java.sh.

require_maven() {
  require_java
  command -v mvn >/dev/null ||
    fail "building Tenon needs Maven 3.8 or later: install it, so that mvn is on the PATH"
  "${java:?}" --list-modules | grep -q '^jdk\.compiler' ||
    fail "building Tenon needs a JDK, and $java is only a JRE: install one, or set JAVA_HOME"
}

maven() {
  mvn --batch-mode --no-transfer-progress "$@"
}
