"""A folder for each language. The code for trees and triples is handed one as an argument."""
