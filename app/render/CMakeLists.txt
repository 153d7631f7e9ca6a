floof_module(render PUBLIC floof_avatar floof_material PRIVATE floof_fur floof_gl)
