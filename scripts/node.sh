# shellcheck shell=sh
# Gets the studio ready to be built. Source it after java.sh, in the checkout's root.

require_node() {
  case $(command -v npm >/dev/null && node --version 2>/dev/null) in
    '' | v?.* | v1?.* | v20.?.* | v20.1[0-8].*)
      fail "building the studio needs Node.js 20.19 or later, with npm: install it, or use the archive"
      ;;
  esac
}

install_packages() {
  cmp -s studio/package-lock.json studio/node_modules/.installed-lock && return
  (cd studio && npm ci --include=dev --ignore-scripts --loglevel=error >/dev/null) ||
    fail "npm could not install the studio's packages"
  cp studio/package-lock.json studio/node_modules/.installed-lock
}
