floof_module(output PUBLIC floof_core)
