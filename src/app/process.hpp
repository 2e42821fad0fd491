#pragma once

namespace echelon {

/// Readies the standard streams, signals and heap, so that pipes, terminals and full disks act alike on every
/// system.
void prepareProcess();

} // namespace echelon
