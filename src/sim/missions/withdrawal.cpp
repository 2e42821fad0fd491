#include "headquarters.hpp"
#include "lines.hpp"

namespace echelon {

void conductWithdrawal(Headquarters& headquarters)
{
    headquarters.complete();
}

} // namespace echelon
