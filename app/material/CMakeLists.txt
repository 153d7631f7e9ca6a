find_package(pugixml REQUIRED)
floof_module(material PUBLIC floof_core PRIVATE pugixml::pugixml)
