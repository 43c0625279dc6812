import { type CSSVariablesResolver, createTheme } from "@mantine/core";

export const theme = createTheme({
  primaryColor: "indigo",
  primaryShade: { light: 8, dark: 7 },
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  fontSizes: { xs: "0.78rem", sm: "0.85rem", md: "0.92rem", lg: "1.05rem", xl: "1.25rem" },
  headings: { fontWeight: "620" },
  defaultRadius: 6,
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    Tooltip: { defaultProps: { openDelay: 350, fz: "xs", events: { hover: true, focus: true } } },
    Menu: { defaultProps: { withInitialFocusPlaceholder: false } },
    Modal: { defaultProps: { closeButtonProps: { "aria-label": "Close" } } },
    Notification: { defaultProps: { closeButtonProps: { "aria-label": "Dismiss" } } },
  },
});

/** Mantine's own greys and red are too faint for small text. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#5a626d",
    "--mantine-color-placeholder": "#6c737d",
    "--mantine-color-error": "#b92222",
    "--tenon-surface": "#ffffff",
    "--tenon-sunken": "#f5f6f9",
    "--tenon-border": "#dde1e7",
    "--tenon-accent": "#3b5bdb",
    "--tenon-accent-wash": "#edf1ff",
    "--tenon-good": "#1f7036",
    "--tenon-warning": "#955000",
    "--tenon-bad": "#b92222",
  },
  dark: {
    "--mantine-color-dimmed": "#a6abb3",
    "--mantine-color-placeholder": "#999ea6",
    "--mantine-color-error": "#ff9494",
    "--mantine-color-anchor": "#9db1ff",
    "--tenon-surface": "#242424",
    "--tenon-sunken": "#1b1b1c",
    "--tenon-border": "#3b3c3f",
    "--tenon-accent": "#9db1ff",
    "--tenon-accent-wash": "#272d45",
    "--tenon-good": "#79d98c",
    "--tenon-warning": "#ffc078",
    "--tenon-bad": "#ff9494",
  },
});
