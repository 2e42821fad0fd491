#pragma once

namespace echelon {

/// Readies the standard streams and signals, so that pipes, terminals and full disks act alike on every
/// system.
void prepareProcess();

} // namespace echelon
