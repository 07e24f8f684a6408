#include "app/cli/output.h"

#include "app/cli/console.h"
#include "model/platform/platform.h"
#include "model/support/plain_text.h"

namespace scopelens::cli {

QStringList writeCopy(const Copy& copy, const CopyOutput& output)
{
    const auto watch = [interrupted = platform::catchInterruptions()](double) {
        if (interrupted())
            throw Error(Error::Code::Usage, "Interrupted. No copy was written.");
    };
    const SaveOptions options{
        .weights = output.shareWeights ? WeightSharing::Share : WeightSharing::Own, .progress = {.onFraction = watch}};
    return QStringList{"Wrote " + plainText(output.path) + u'.'} + saveCopy(copy, output.path, options);
}

void writeAndPrint(const Copy& copy, const CopyOutput& output)
{
    print(copy.summary.join(u'\n').plain() + u'\n' + writeCopy(copy, output).join(u'\n') + u'\n');
}

} // namespace scopelens::cli
