// Return the edition number (null without an Edition node) and the counts of owned nodes.
RETURN head(COLLECT { MATCH (edition:Edition {home: $home}) RETURN edition.number }) AS number,
       COUNT { (:Record) } AS recordCount,
       COUNT { (:Review) } AS reviewCount
