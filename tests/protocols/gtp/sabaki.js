// Drives an engine as Sabaki does, with Sabaki's controller, and prints what it saw.
const {Controller, ControllerStateTracker} = require('@sabaki/gtp')

async function main() {
  const [program, ...args] = process.argv.slice(2)
  const controller = new Controller(program, args)
  const tracker = new ControllerStateTracker(controller)
  const send = async (name, ...args) => (await controller.sendCommand({name, args})).content
  const play = (...args) => ({name: 'play', args})
  const handicap = {name: 'set_free_handicap', args: ['C3', 'G7']}
  const sync = (...moves) => tracker.sync({komi: 5.5, boardsize: [9, 7], history: [handicap, ...moves]})
  const seen = {}

  ;[seen.name] = await Promise.all(['name', 'version', 'protocol_version', 'list_commands'].map(name => send(name)))
  await sync(play('W', 'E5'), play('B', 'E3'))
  await controller.sendCommand({name: 'analyze', args: ['W', '1']}, ({line}) => {
    if (line.startsWith('info ') && !seen.analysis) {
      seen.analysis = line
      send('protocol_version')
    }
  })
  seen.played = (await send('genmove_analyze', 'W', '1')).split('\n').pop()
  await sync(play('W', 'D5'))
  seen.komi = await send('get_komi')
  seen.black = await send('list_stones', 'B')
  seen.white = await send('list_stones', 'W')
  await controller.stop()
  console.log(JSON.stringify(seen))
}

main()
