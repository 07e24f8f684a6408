#include "views/widgets/inspector/tensor_view.h"

#include "model/ir/model.h"
#include "model/onnx/tensors/external_data.h"
#include "model/support/files.h"
#include "model/support/plain_text.h"
#include "views/widgets/box_layouts.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/inspector/heat_map.h"
#include "views/widgets/inspector/histogram.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/widget_style.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QTableView>

namespace scopelens {
namespace {

/// A header view keeps a record for each section, so a longer tensor is shown page by page.
constexpr std::uint64_t rowsOnPage = 200'000;
constexpr std::uint64_t mostColumns = 65'536;
constexpr std::uint64_t foldedColumns = 8;

QString summaryOf(const TensorData::Statistics& statistics)
{
    const auto number = [](std::optional<double> value) { return value ? QString::number(*value) : "–"; };
    return QStringLiteral("min %1    max %2    mean %3    NaN %4    infinite %5    zero %6")
        .arg(number(statistics.minimum), number(statistics.maximum), number(statistics.mean),
            QString::number(statistics.nans), QString::number(statistics.infinities),
            QString::number(statistics.zeros));
}

int columnWidthFor(const TensorData& tensor, const QFontMetrics& metrics)
{
    constexpr std::uint64_t samples = 1000;
    constexpr qsizetype longestText = 48;
    qsizetype longest = 4;
    for (std::uint64_t index = 0; index < tensor.size(); index += tensor.size() / samples + 1)
        longest = std::clamp(tensor.text(index).size(), longest, longestText);
    return metrics.horizontalAdvance(QString(longest + 2, u'0'));
}

} // namespace

/// The last axis runs across. A vector, or an axis too long for that, is folded into rows of a few.
class TensorView::Values : public QAbstractTableModel {
public:
    Values(std::shared_ptr<const TensorData> tensor, QObject* parent)
        : QAbstractTableModel(parent), m_tensor(std::move(tensor))
    {
        for (const Dimension& dimension : m_tensor->type().dimensions())
            m_shape.push_back(std::max<std::int64_t>(dimension.size.value_or(1), 1));
        m_folded = m_shape.size() < 2 || m_shape.back() > mostColumns;
        m_columns = m_folded ? std::clamp<std::uint64_t>(m_tensor->size(), 1, foldedColumns) : m_shape.back();
        m_rows = m_tensor->size() / m_columns + (m_tensor->size() % m_columns != 0);
    }

    int pages() const
    {
        return static_cast<int>(std::min<std::uint64_t>((m_rows + rowsOnPage - 1) / rowsOnPage, INT_MAX));
    }
    void turnTo(int page)
    {
        beginResetModel();
        m_firstRow = (page - 1) * rowsOnPage;
        endResetModel();
    }

    int rowCount(const QModelIndex&) const override
    {
        return static_cast<int>(std::min(m_rows - m_firstRow, rowsOnPage));
    }
    int columnCount(const QModelIndex&) const override { return static_cast<int>(m_columns); }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role == Qt::TextAlignmentRole && m_tensor->isNumeric())
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        const QString text = m_tensor->text((m_firstRow + index.row()) * m_columns + index.column());
        return role == Qt::DisplayRole ? text.left(1000) : plainToolTip(text);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        if (orientation == Qt::Horizontal)
            return (m_folded ? "+" : "") + QString::number(section);
        std::uint64_t element = (m_firstRow + section) * m_columns;
        QStringList indices;
        for (const std::uint64_t extent : m_shape | std::views::reverse) {
            indices.prepend(QString::number(element % extent));
            element /= extent;
        }
        if (!m_folded)
            indices.removeLast();
        return indices.join(", ");
    }

private:
    std::shared_ptr<const TensorData> m_tensor;
    std::vector<std::uint64_t> m_shape;
    bool m_folded = false;
    std::uint64_t m_columns = 1;
    std::uint64_t m_rows = 0;
    std::uint64_t m_firstRow = 0;
};

TensorView::TensorView(
    std::shared_ptr<const Model> model, std::vector<TensorSource> sources, const QString& name, QWidget* parent)
    : QDialog(parent), m_model(std::move(model)), m_name(name), m_heading(plainLabel(name.right(200))),
      m_summary(plainLabel()), m_status(plainLabel()), m_histogram(new Histogram), m_heatMap(new HeatMap),
      m_table(new QTableView), m_page(new QSpinBox), m_save(new QPushButton("Save as .npy…"))
{
    setWindowTitle(name.right(200));
    resizeWithinScreen(*this, {860, 560});
    m_heading->setProperty("heading", true);
    QComboBox* choice = choiceBox("Tensor", {});
    for (const TensorSource& source : sources)
        choice->addItem(source.label);
    m_summary->setAccessibleName("Statistics");
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_status->setAccessibleName("Save status");
    m_table->setAccessibleName("Values");
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->setCornerButtonEnabled(false);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    m_table->setTextElideMode(Qt::ElideMiddle); // An exponent must stay in view.
    m_page->setAccessibleName("Page");
    m_page->setPrefix("Page ");
    m_save->setEnabled(false);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_save, QDialogButtonBox::ActionRole);

    boxColumn(this,
        {{boxRow(nullptr, {{m_heading, 1}, {choice}})}, {m_summary},
            {boxRow(nullptr, {{m_histogram, 1}, {m_heatMap, 1}})}, {m_table, 1},
            {boxRow(nullptr, {{m_page}, {m_status, 1}, {buttons}})}});
    choice->setVisible(!sources.front().label.isEmpty());
    m_heatMap->setFixedHeight(m_histogram->maximumHeight());
    m_page->hide();

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &TensorView::save);
    connect(&m_saving, &Job::failed, m_status, &QLabel::setText);
    connect(&m_reading, &Job::failed, this, [this](const QString& message) {
        m_summary->setText(message);
        m_histogram->hide();
    });
    connect(m_heatMap, &HeatMap::pointChosen, this, [this](QPointF point) {
        const auto last = static_cast<double>(m_tensor->dims().back());
        const auto row = static_cast<std::uint64_t>(point.y() * static_cast<double>(m_tensor->size()) / last);
        const auto columns = static_cast<std::uint64_t>(m_table->model()->columnCount());
        const std::uint64_t element = row * m_tensor->dims().back() + static_cast<std::uint64_t>(point.x() * last);
        m_page->setValue(static_cast<int>(element / columns / rowsOnPage) + 1);
        m_table->setCurrentIndex(m_table->model()->index(
            static_cast<int>(element / columns % rowsOnPage), static_cast<int>(element % columns)));
    });
    load(sources.front());
    connect(choice, &QComboBox::currentIndexChanged, this,
        [this, sources = std::move(sources)](int index) { load(sources.at(index)); });
}

void TensorView::load(const TensorSource& source)
{
    m_summary->setText("Reading…");
    m_save->setEnabled(false);
    m_heatMap->hide();
    m_reading.start([load = source.load](const Progress& progress) { return freedInBackground(load(progress)); },
        [this](const std::shared_ptr<const TensorData>& read) { showValues(read); });
}

void TensorView::showValues(const std::shared_ptr<const TensorData>& tensor)
{
    m_tensor = tensor;
    m_heading->setText(m_name.right(200) + "    " + typeName(tensor->type()));
    const std::unique_ptr<QAbstractItemModel> earlier(m_table->model());
    auto* values = new Values(tensor, this);
    m_table->setModel(values);
    m_page->setValue(1);
    m_table->horizontalHeader()->setDefaultSectionSize(columnWidthFor(*tensor, fontMetrics()));
    m_page->setRange(1, std::max(values->pages(), 1));
    m_page->setSuffix(" of " + QString::number(values->pages()));
    m_page->setVisible(values->pages() > 1);
    connect(m_page, &QSpinBox::valueChanged, values, &Values::turnTo);
    m_save->setEnabled(true);
    if (!tensor->isNumeric()) {
        m_summary->setText(counted(tensor->size(), "string"));
        m_histogram->hide();
        return;
    }
    constexpr int bins = 64;
    m_reading.start(
        [tensor](const Progress& progress) {
            return std::pair(tensor->statistics(bins, progress), HeatMap::render(*tensor, progress));
        },
        [this](const std::pair<TensorData::Statistics, QImage>& charts) {
            m_summary->setText(summaryOf(charts.first));
            m_histogram->setStatistics(charts.first);
            m_heatMap->setImage(charts.second);
        });
}

void TensorView::save()
{
    const QFileDialog* dialog = askToSave(this, "Save Tensor", {}, asFileName(m_name) + ".npy");
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        m_status->setText("Saving…");
        m_saving.start(
            [model = m_model, tensor = m_tensor, path](const Progress& progress) {
                if (holdsPartOf(*model, nativePath(path)))
                    throw unwritable(path + " is a part of the model. Choose another name.");
                tensor->saveNpy(path, progress);
                return "Saved " + path;
            },
            [this](const QString& message) { m_status->setText(message); });
    });
}

} // namespace scopelens
