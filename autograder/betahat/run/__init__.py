"""Running untrusted cells: warm forked processes, confined and watched."""
