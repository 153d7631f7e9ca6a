floof_module(animation PUBLIC floof_avatar)
