#include "model/onnx/reader.h"

#include "model/onnx/convert.h"
#include "model/onnx/refusal.h"
#include "model/onnx/source.h"
#include "model/onnx/wire.h"

#include <QFileInfo>

#include <google/protobuf/text_format.h>
#include <onnx/onnx_pb.h>

namespace scopelens {
namespace {

template <class Open> std::shared_ptr<const Model> read(const QString& path, const ReadOptions& options, Open open)
{
    try {
        auto source = std::make_shared<ModelSource>();
        source->bytes = open();
        source->folder = QFileInfo(path).absolutePath();
        if (source->bytes->head(1) != "\x08") {
            onnx::ModelProto proto;
            if (!google::protobuf::TextFormat::ParseFromString(source->bytes->head(limits::textBytes), &proto))
                throw Refusal("This is not an ONNX model.");
            source->bytes = std::make_shared<ByteSource>(proto.SerializeAsString());
        }
        Skim skimmed = skim(*source->bytes, Root::Model, options.progress);
        auto model = std::make_shared<Model>();
        convert(skimmed, *model, source->synthesized, options.progress);
        source->slim = std::move(skimmed.slim);
        model->path = path.toStdString();
        model->source = source;
        return model;
    } catch (const Refusal& refusal) {
        throw ReadError(path.toStdString() + ": " + refusal.what());
    } catch (const WireError&) {
        throw ReadError(path.toStdString() + ": The file is damaged.");
    }
}

} // namespace

std::shared_ptr<const Model> readModel(const QString& path, const ReadOptions& options)
{
    return read(path, options, [&] { return std::make_shared<ByteSource>(path); });
}

std::shared_ptr<const Model> readModelBytes(std::string bytes, const QString& path, const ReadOptions& options)
{
    return read(path, options, [&] { return std::make_shared<ByteSource>(std::move(bytes)); });
}

} // namespace scopelens
