// A handle names a slot and the generation of its tenant, so a handle to something that has gone never
// finds the newcomer who took its storage.
#pragma once

#include "echelon/base/archive.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace echelon {

template <class Tag>
struct Handle {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0; ///< 0 in the handle to nothing.

    explicit constexpr operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(Handle, Handle) = default;

    void traverse(Archive& archive)
    {
        archive.field("slot", slot);
        archive.field("generation", generation);
    }
};

/// The number by which the console knows a thing: counted up from 1 and never used again in a match.
using Serial = std::uint32_t;

/// Keeps handles valid while their things stay packed in the owner's arrays.
template <class Tag>
class HandleTable {
public:
    using HandleType = Handle<Tag>;

    std::size_t size() const { return handles_.size(); }
    std::size_t removedCount() const { return lastSerial_ - size(); }
    const std::vector<HandleType>& handles() const { return handles_; }
    Serial serialOf(HandleType handle) const { return slotOf(handle).serial; }
    bool contains(HandleType handle) const
    {
        return holdsItsSlot(handle) || (!departed_.empty() && findDeparted(handle) != nullptr);
    }
    std::uint32_t indexOf(HandleType handle) const { return slotOf(handle).index; }

    HandleType find(Serial serial) const
    {
        const auto found = std::ranges::lower_bound(bySerial_, serial, {}, &Entry::serial);
        if (found != bySerial_.end() && found->serial == serial && holdsItsSlot(found->handle)) {
            return found->handle;
        }
        const auto departed = std::ranges::find(departed_, serial, &Slot::serial);
        return departed == departed_.end() ? HandleType{} : handles_[departed->index];
    }

    /// Makes this an empty excerpt of another table: `adopt` then gives it some of the same handles.
    void beginExcerptOf(const HandleTable& whole)
    {
        slots_.assign(whole.slots_.size(), {});
        handles_.clear();
        departed_.clear();
        bySerial_ = whole.bySerial_;
        lastSerial_ = 0;
    }

    /// One that has `departed` from the whole table is only remembered, and another may have his slot by now.
    void adopt(HandleType handle, Serial serial, bool hasDeparted = false)
    {
        (hasDeparted ? departed_.emplace_back() : slots_[handle.slot]) =
            Slot{handle.generation, static_cast<std::uint32_t>(size()), serial};
        handles_.push_back(handle);
        ++lastSerial_;
    }

    /// The new thing belongs at the end of the owner's arrays.
    HandleType add()
    {
        if (freeSlots_.empty()) {
            freeSlots_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        const std::uint32_t slot = freeSlots_.back();
        freeSlots_.pop_back();
        slots_[slot] = {slots_[slot].generation + 1, static_cast<std::uint32_t>(size()), ++lastSerial_};
        handles_.push_back({slot, slots_[slot].generation});
        bySerial_.push_back({lastSerial_, handles_.back()});
        return handles_.back();
    }

    /// Returns the index that the owner must fill with the last element of each array.
    std::uint32_t remove(HandleType handle)
    {
        const std::uint32_t index = indexOf(handle);
        slots_[handles_.back().slot].index = index;
        handles_[index] = handles_.back();
        handles_.pop_back();
        slots_[handle.slot].serial = 0;
        if (bySerial_.size() > 2 * size()) {
            std::erase_if(bySerial_, [&](const Entry& entry) { return !holdsItsSlot(entry.handle); });
        }
        freeSlots_.push_back(handle.slot);
        return index;
    }

    /// The owner must swap the same elements of each array.
    void swap(std::uint32_t index, std::uint32_t other)
    {
        std::swap(handles_[index], handles_[other]);
        slots_[handles_[index].slot].index = index;
        slots_[handles_[other].slot].index = other;
    }

    void traverse(Archive& archive)
    {
        archive.field("slots", slots_);
        archive.field("freeSlots", freeSlots_);
        archive.field("handles", handles_);
        archive.field("lastSerial", lastSerial_, 0, INT32_MAX);
        if (archive.isLoading() && !rebuildIndex()) {
            archive.fail("the handles and their slots disagree");
        }
    }

private:
    struct Slot {
        std::uint32_t generation = 0;
        std::uint32_t index = 0;
        Serial serial = 0; ///< 0 while the slot is free.

        void traverse(Archive& archive)
        {
            archive.field("generation", generation, 0, INT32_MAX);
            archive.field("index", index);
            archive.field("serial", serial);
        }
    };

    struct Entry {
        Serial serial = 0;
        HandleType handle;
    };

    bool holdsItsSlot(HandleType handle) const
    {
        return handle.slot < slots_.size() && slots_[handle.slot].generation == handle.generation &&
               slots_[handle.slot].serial != 0;
    }

    /// Out of line, or the look-ups that nearly never need it would be too large to be inlined themselves.
    [[gnu::noinline]] const Slot* findDeparted(HandleType handle) const
    {
        for (const Slot& slot : departed_) {
            if (handles_[slot.index] == handle) {
                return &slot;
            }
        }
        return nullptr;
    }

    const Slot& slotOf(HandleType handle) const
    {
        assert(contains(handle));
        if (departed_.empty()) [[likely]] {
            return slots_[handle.slot];
        }
        const Slot* departed = findDeparted(handle);
        return departed != nullptr ? *departed : slots_[handle.slot];
    }

    /// Returns whether each slot is either free or has one tenant with a serial of his own.
    bool rebuildIndex()
    {
        bySerial_.clear();
        for (std::uint32_t index = 0; index < handles_.size(); ++index) {
            const HandleType handle = handles_[index];
            if (!handle || !contains(handle) || indexOf(handle) != index || serialOf(handle) > lastSerial_) {
                return false;
            }
            bySerial_.push_back({serialOf(handle), handle});
        }
        std::ranges::sort(bySerial_, {}, &Entry::serial);
        if (std::ranges::adjacent_find(bySerial_, {}, &Entry::serial) != bySerial_.end()) {
            return false;
        }
        std::vector<bool> isListed(slots_.size());
        for (const std::uint32_t slot : freeSlots_) {
            if (slot >= slots_.size() || slots_[slot].serial != 0 || isListed[slot]) {
                return false;
            }
            isListed[slot] = true;
        }
        return handles_.size() + freeSlots_.size() == slots_.size();
    }

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> freeSlots_;
    std::vector<HandleType> handles_;
    std::vector<Entry> bySerial_; ///< Sorted. Those who have gone are swept out now and then.
    std::vector<Slot> departed_;  ///< Only in an excerpt.
    Serial lastSerial_ = 0;
};

/// Removes an element in constant time, as `HandleTable::remove` asks.
template <class T>
void fillFromBack(std::vector<T>& array, std::size_t index)
{
    std::swap(array[index], array.back());
    array.pop_back();
}

} // namespace echelon
