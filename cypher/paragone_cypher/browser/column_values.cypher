// Which values does the public column $column have, and under which rights?
// The parameter is a heading:   :param {column: 'medium'}
WITH reduce(text = '', letter IN split(normalize(toLower($column), NFD), '') |
       text + CASE WHEN letter =~ '[\u0300-\u036f]' THEN '' ELSE letter END) AS columnText
MATCH (painting:Painting)
WITH painting, painting['column_' + replace(columnText, ' ', '_')] AS value
WHERE value IS NOT NULL
RETURN value, painting.rightsStatus AS rights, count(*) AS paintings, min(painting.imageUrl) AS example
ORDER BY paintings DESC, value
LIMIT 50
