#pragma once

#include "widgets.hpp"

namespace echelon {

/// The files of one kind in the player's library, of which one can be chosen.
class FileList {
public:
    /// Reads the folder again, and chooses the newest.
    void refresh(Game& game, FileKind kind);
    /// Returns whether a row was clicked.
    bool draw(float height);
    /// Asks for a second click first.
    void drawDeleteButton(Game& game, ImVec2 size);

    bool isEmpty() const { return rows_.empty(); }
    /// Null if there is none.
    const Library::Entry* chosen() const { return chosen_ < rows_.size() ? &rows_[chosen_].entry : nullptr; }
    const Library::Entry* find(std::string_view name) const;
    void chooseNone() { chosen_ = rows_.size(); }

private:
    struct Row {
        Library::Entry entry;
        std::string date;
    };

    FileKind kind_ = FileKind::Save;
    std::vector<Row> rows_;
    std::size_t chosen_ = 0;
    bool isDeleting_ = false;
};

} // namespace echelon
