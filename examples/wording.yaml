sale_price: "{subject} is on sale for {object}"
dishwasher_safe:
  yes: "{subject} can go in the dishwasher"
  no: "{subject} must be washed by hand"
