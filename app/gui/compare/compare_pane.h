#pragma once

#include "app/gui/compare/prepared_comparison.h"
#include "app/gui/picture/picture_controller.h"
#include "views/widgets/requests.h"

#include <QSplitter>

namespace scopelens {

class Inspector;

/// One side of a comparison: its name, its picture, and the details of what is selected there.
class ComparePane : public QSplitter {
    Q_OBJECT

public:
    ComparePane(
        Side side, const ComparedModel& model, const PreparedComparison& prepared, PreferenceStore& preferences);

    PictureController& picture() { return m_picture; }

private:
    Canvas* m_canvas;
    Requests m_requests;
    Document m_document;
    PictureController m_picture;
    Inspector* m_inspector;
};

} // namespace scopelens
