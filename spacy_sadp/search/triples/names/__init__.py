"""Who an argument is: appositions, titles and the antecedents of pronouns."""
