// Index the link lens's vectors. Their dimension varies with the collection, so it is not declared.
CREATE VECTOR INDEX painting_vectors IF NOT EXISTS FOR (painting:Painting) ON painting.vector
OPTIONS {indexConfig: {`vector.similarity_function`: 'euclidean', `vector.quantization.enabled`: false}}
