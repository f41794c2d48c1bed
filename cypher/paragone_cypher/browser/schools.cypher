// Which communities do the artists form? Each with its years, styles and most central artists.
MATCH (artist:Artist)
WITH artist ORDER BY artist.pageRank DESC, artist.id
WITH artist.community AS school, collect(artist) AS members,
     min(artist.activeFrom) AS activeFrom, max(artist.activeTo) AS activeTo
RETURN school, size(members) AS artists, activeFrom, activeTo,
       [member IN members[..5] | member.name] AS leading,
       COLLECT {
         UNWIND members AS member
         MATCH (member)-[:PAINTED]->()-[:IN_STYLE]->(style)
         WITH style.name AS name, count(*) AS works
         RETURN name ORDER BY works DESC, name LIMIT 3
       } AS styles
ORDER BY school
