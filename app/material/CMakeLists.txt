floof_module(material PUBLIC floof_core PRIVATE pugixml::pugixml)
