#pragma once

#include "views/diagram/scene.h"

#include <QTreeView>

namespace scopelens {

class Requests;

/// The tree of scopes, groups and functions, with their counts. It follows the selection.
class Outline : public QTreeView {
    Q_OBJECT

public:
    explicit Outline(Requests& requests, QWidget* parent = nullptr);

    /// `report` may be null.
    void follow(const std::shared_ptr<const Report>& report, const ViewState& view, const Address& selection);

signals:
    void menuRequested(const scopelens::Address& address, const QPoint& globalPosition);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    class Tree;

    Requests& m_requests;
    Tree* m_tree;
};

} // namespace scopelens
