"""The practice table's reports, which are made from the public view of settled rounds."""
