SELECT greatest((SELECT max(id) FROM tenor.revisions), (SELECT max(id) FROM tenor.analyses), (SELECT max(id) FROM tenor.versions), 0)
