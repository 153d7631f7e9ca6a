floof_module(tracking PUBLIC floof_core)
