# Frankfurt, the company's main region.
provider "local" {}

# Sydney, for customers in Australia.
provider "local" {
  alias = "sydney"
}
