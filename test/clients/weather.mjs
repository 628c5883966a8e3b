export const instructions = 'Answer questions about the weather.'

export const name = 'get_weather'
export const description = 'Gives the weather in a city.'
export const parameters = {
  type: 'object',
  properties: { city: { type: 'string' } },
  required: ['city'],
  additionalProperties: false,
}

export const getWeather = ({ city }) => `Sunny in ${city}`
