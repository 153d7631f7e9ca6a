#include "material/setting.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "material/parameter.h"

namespace floof {

Setting parse_setting(std::string_view setting, std::span<const std::string> keys) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
        fail<UsageError>("\"{}\" is not a setting; write KEY=VALUE, such as shell.length=0.02", setting);
    }
    const std::string key = canonical_key(trim(setting.substr(0, equals)), keys);
    const auto match = std::ranges::find(keys, key);
    if (match == keys.end()) {
        fail<UsageError>(R"(there is no setting "{}"; the nearest is "{}")", key, nearest_word(key, keys));
    }
    return {static_cast<std::size_t>(match - keys.begin()), setting.substr(equals + 1)};
}

}  // namespace floof
