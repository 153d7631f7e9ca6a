#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cli/command.h"
#include "cli/scene_flags.h"
#include "cli/values.h"
#include "core/error.h"
#include "core/file_names.h"
#include "core/log.h"
#include "core/output_guard.h"
#include "core/text.h"
#include "document/changes.h"
#include "document/earlier_save.h"
#include "document/furify_checksum.h"
#include "document/furify_document.h"
#include "document/furify_settings.h"
#include "document/save_avatar.h"
#include "folder/avatar_source.h"
#include "os/utf8.h"

namespace floof {
namespace {

/// A save writes a preset that lies in the folder back to its file. One that --material named is only an input, so if
/// Furify has resized it, it gets a new file.
void spare_given_presets(const std::vector<Material>& own, const std::vector<Material>& chosen,
                         const std::filesystem::path& folder, Document& furified) {
    for (std::size_t surface = 0; surface < chosen.size(); ++surface) {
        Material& material = furified.materials[surface];
        const auto is_its_file = [&](const Material& other) { return is_same_file(other.file, material.file); };
        if (!same_coat(material, chosen[surface]) && name_within(folder, material.file) &&
            std::ranges::none_of(own, is_its_file)) {
            material.file.clear();
            material.name += " fitted";
        }
    }
}

/// What --fur, --bare and --coverage ask for.
struct PartFlags {
    std::map<BodyPart, bool> fur;
    std::optional<HumanCoverage> coverage;
};

std::vector<std::string> part_keys() {
    std::vector<std::string> keys;
    keys.reserve(kBodyPartCount);
    for (int part = 0; part < kBodyPartCount; ++part) {
        keys.emplace_back(part_key(static_cast<BodyPart>(part)));
    }
    return keys;
}

/// Each use of the flag names one part, or several with commas between them.
void read_parts(std::string_view flag, const std::vector<std::string>& lists, bool fur, PartFlags& flags) {
    for (const std::string& list : lists) {
        for (const std::string_view name : split(list, ',')) {
            const auto part = choice_value<BodyPart>(flag, trim(name), part_keys());
            if (flags.fur.try_emplace(part, fur).first->second != fur) {
                fail<UsageError>("{} is given to both --fur and --bare; choose one", part_key(part));
            }
        }
    }
}

FurChoices with_flags(FurChoices choices, const PartFlags& flags, const FoundParts& parts) {
    if (flags.coverage && parts.human) {
        choices = with_coverage(choices, *flags.coverage);
    } else if (flags.coverage) {
        log_warning("--coverage changes nothing, as this avatar is not a human");
    }
    for (const auto& [part, fur] : flags.fur) {
        if (std::ranges::count(parts.list, part, &FoundPart::part) > 0) {
            choices = with_part_fur(choices, part, fur, parts.human);
        } else {
            log_warning(fmt::format(R"(this avatar has no part "{}" to switch)", part_key(part)));
        }
    }
    return choices;
}

/// The parts by the names that the flags take.
std::vector<std::string> describe_parts(const FoundParts& parts, const FurChoices& choices) {
    std::vector<std::string> furred;
    std::vector<std::string> bare;
    for (const FoundPart& found : parts.list) {
        (part_has_fur(found.part, parts.human, choices) ? furred : bare).emplace_back(part_key(found.part));
    }
    std::vector<std::string> lines = {"Fur: " + (furred.empty() ? "none" : join(furred)),
                                      "Bare: " + (bare.empty() ? "none" : join(bare))};
    if (parts.human && !part_has_fur(BodyPart::kBody, true, choices)) {
        lines.emplace_back("This looks like a human. To give the skin fur, add --coverage whole-body.");
    }
    return lines;
}

/// Returns the lines to print.
std::vector<std::string> furify_with_flags(Document& document, const PartFlags& flags,
                                           std::span<const Material> tuned) {
    if (document.avatar->drawing) {
        if (flags.coverage || !flags.fur.empty()) {
            log_warning("a picture has no parts to switch, so --fur, --bare and --coverage change nothing");
        }
        return furify_document(document);
    }
    Furifier furifier(document.avatar);
    const FurChoices choices = with_flags(fur_choices(document), flags, furifier.parts());
    std::vector<std::string> lines = describe_parts(furifier.parts(), choices);
    std::ranges::copy(furifier.groom(document, choices, tuned), std::back_inserter(lines));
    return lines;
}

}  // namespace

void run_furify(const Arguments& arguments) {
    std::string avatar;
    std::string out;
    std::vector<std::string> materials;
    std::vector<std::string> textures;
    std::vector<std::string> furred;
    std::vector<std::string> bare;
    PartFlags parts;
    const std::vector<std::string> coverages(kCoverageKeys.begin(), kCoverageKeys.end());
    arguments.parse(std::vector<Option>{
        {"AVATAR", &avatar, "", kAvatarHelp},
        {"--out", &out, "DIR", "Where to write the avatar folder."},
        {"--material", &materials, "NAME|FILE", "The preset to groom, for all surfaces; SURFACE=FILE for one."},
        texture_option(textures),
        {"--fur", &furred, "PART", "Gives a part fur: " + join(part_keys()) + "."},
        {"--bare", &bare, "PART", "Leaves a part bare."},
        {"--coverage", into(parts.coverage, choice_value<HumanCoverage>, coverages), "ears-and-tail|whole-body",
         "Where a human gets fur; ears-and-tail unless given."},
    });
    read_parts("--fur", furred, true, parts);
    read_parts("--bare", bare, false, parts);
    const std::filesystem::path folder = os::to_path(out);
    const Document given = load_document(avatar);
    // They are read only later, and one of them may be the folder's avatar.json.
    for (const std::string& choice : materials) {
        note_input(os::to_path(choice.substr(choice.find('=') + 1)));
    }
    const std::optional<Document> earlier = find_earlier_save(given, folder);
    const bool is_tuned = earlier && !is_as_furify_left_it(given, *earlier);
    const bool in_place = was_opened_from(given, folder);
    // An avatar folder brings its own tuning, which may have changed since the last run.
    const bool brings_tuning = !given.source->file.empty();
    Scene scene{earlier && (is_tuned || !brings_tuning) ? with_tuning_of(*earlier, given) : given};
    const std::vector<Material> own = scene.document.materials;
    apply_options(scene, {.materials = materials, .groom = GroomMode::kNone, .textures = textures});
    for (const std::string& warning : document_warnings(scene.document)) {
        log_warning(warning);
    }

    std::vector<std::string> notes;
    const auto furify = [&](Document& document) {
        if (is_tuned) {
            restore_tuned_copies(*earlier, document);
        }
        const std::vector<Material> chosen = document.materials;
        notes =
            furify_with_flags(document, parts, is_tuned ? std::span(earlier->materials) : std::span<const Material>());
        spare_given_presets(own, chosen, folder, document);
    };
    const Document furified = edited(scene.document, furify);
    if (is_tuned) {
        notes.emplace_back("Kept the folder's expressions and tuning. To start afresh, choose a new folder.");
    }
    std::vector<std::filesystem::path> copies;
    if (is_tuned || in_place) {
        copies = back_up_replaced_work(is_tuned ? *earlier : given, furified);
    }
    if (earlier) {
        std::ranges::copy(back_up_lost_files(*earlier, furified), std::back_inserter(copies));
    }
    for (const std::filesystem::path& copy : copies) {
        notes.push_back("Kept a copy of what this replaces: " + os::to_utf8(copy));
    }
    save_avatar(furified, folder);
    if (!is_tuned && !in_place) {
        write_furify_checksum(given, folder);
    }
    for (const std::string& note : notes) {
        fmt::print("{}\n", note);
    }
    fmt::print("Wrote {}\n", out);
}

}  // namespace floof
