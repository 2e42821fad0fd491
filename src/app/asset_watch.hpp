#pragma once

#include "echelon/control/input_event.hpp"
#include "echelon/sim/rules.hpp"

namespace echelon {

/// Notices when a file of rules or a model is saved, made or removed.
class AssetWatch {
public:
    struct Changes {
        bool ofRules = false;
        bool ofModels = false;
    };

    explicit AssetWatch(Assets assets);

    /// From now on, the models of these types.
    void watchModelsOf(const Rules& rules);
    bool watchesModelsOf(const Rules& rules) const;
    /// It looks twice a second.
    Changes poll(Seconds time);
    /// The first in a model that is there.
    Result<> checkModels() const;

private:
    struct File {
        std::filesystem::path path;
        std::filesystem::file_time_type writtenAt;

        bool hasChanged();
    };

    void add(std::vector<File>& files, const std::string& name) const;

    Assets assets_;
    std::vector<std::string> modelNames_; ///< By type.
    std::vector<File> rules_;
    std::vector<File> models_;
    Seconds polledAt_{};
};

} // namespace echelon
