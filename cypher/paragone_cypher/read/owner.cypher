// Return the id of the home that owns this database, and whether any node has a Paragone label.
RETURN head(COLLECT { MATCH (edition:Edition) RETURN edition.home }) AS home,
       EXISTS {
         MATCH (:Artist|Painting|Style|Link|Detail|Motif|Record|Review|Source|Identity|Edition)
       } AS hasNodes
